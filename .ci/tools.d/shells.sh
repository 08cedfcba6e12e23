from_conda_forge zsh zsh
from_conda_forge fish fish
