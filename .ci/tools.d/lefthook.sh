# Its install script would put lefthook's hooks into this checkout.
npm_config_ignore_scripts=true from_npm lefthook@2 lefthook
