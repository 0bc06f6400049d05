"""mle.py COUNT SECONDS: maps 16 MiB COUNT times, and then sleeps for SECONDS.

Each mapping of the same file adds to the RSS, so this is fast and uses little physical memory.
"""

import mmap
import sys
import tempfile
import time

backing_file = tempfile.TemporaryFile()
backing_file.write(bytes(16 << 20))
backing_file.flush()
flags = mmap.MAP_SHARED | mmap.MAP_POPULATE
mappings = []
for _ in range(int(sys.argv[1])):
    mappings.append(mmap.mmap(backing_file.fileno(), 0, flags, mmap.PROT_READ))
    time.sleep(0.005)
time.sleep(int(sys.argv[2]))
