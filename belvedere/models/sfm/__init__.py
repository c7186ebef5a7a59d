"""Structure from motion. Nothing outside this package imports pycolmap."""

import faulthandler
import signal

# pycolmap's import makes a plain `kill` print a crash report. Unlike `signal.signal`, this pair puts the
# process's own handler back from any thread.
faulthandler.register(signal.SIGTERM, file=2, chain=True)
try:
    import pycolmap
finally:
    faulthandler.unregister(signal.SIGTERM)

pycolmap.logging.minloglevel = int(pycolmap.logging.FATAL)
pycolmap.logging.logtostderr = True  # Otherwise each process leaves log files in the temporary folder.
