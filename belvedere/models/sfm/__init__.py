"""Structure from motion. Nothing outside this package imports pycolmap."""

import pycolmap

pycolmap.logging.minloglevel = int(pycolmap.logging.FATAL)
pycolmap.logging.logtostderr = True  # Otherwise each process leaves log files in the temporary folder.
