# The static build, which runs in a root directory that has no C library.
if [[ ! -x $tools/busybox/busybox ]]; then
  mkdir -p "$tools/busybox"
  (
    cd "$tools/busybox"
    apt-get -qq download busybox-static || { apt-get -qq update && apt-get -qq download busybox-static; }
    dpkg-deb --extract busybox-static_*.deb package
    cp "$(find package -type f -path '*bin/busybox')" .
    rm -r package busybox-static_*.deb
  )
fi
ln -sf ../busybox/busybox "$tools/bin/static-busybox"
