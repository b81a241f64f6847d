"""What the platform offers. A browser's Python has one thread, and can start no process."""

import sys

IN_A_BROWSER = sys.platform == "emscripten"
