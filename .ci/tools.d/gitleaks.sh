# Debian 12 has no gitleaks, so apt unpacks unstable's into .tools, with its own lists and without installing anything.
if [[ ! -x $tools/gitleaks/usr/bin/gitleaks ]]; then
  mkdir -p "$tools/gitleaks/lists/partial"
  (
    cd "$tools/gitleaks"
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >sources.list
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
      -o "Dir::State::Lists=$PWD/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
    "${apt[@]}" update
    "${apt[@]}" download gitleaks
    dpkg-deb --extract gitleaks_*.deb .
    rm -r lists gitleaks_*.deb
  )
fi
ln -sf ../gitleaks/usr/bin/gitleaks "$tools/bin/gitleaks"
