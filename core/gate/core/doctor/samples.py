"""What the doctor sends. The secret is computed so that this file can be pushed."""

import random
import string

FILE = "canary.txt"
HARMLESS = "Hello.\n"
SECRET = "ghp_" + "".join(random.Random(0).choices(string.ascii_letters + string.digits, k=36))
