from_debian git git
from_debian git-lfs git-lfs
from_conda_forge git git newest-git
