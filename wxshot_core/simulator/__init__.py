"""The phone's place in a picture of DevTools."""

import os

# numpy would start a thread per core for linear algebra, which detection does not use.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
