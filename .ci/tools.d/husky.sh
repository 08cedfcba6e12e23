from_npm husky@9 husky
