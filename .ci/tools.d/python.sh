[[ -x $tools/python/bin/python ]] || micromamba create --quiet --yes --prefix "$tools/python" --channel conda-forge python=3.13
