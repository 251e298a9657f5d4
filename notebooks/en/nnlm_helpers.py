"""Lets these notebooks import the helpers from a checkout in which they are not installed."""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
del sys.modules[__name__]
importlib.import_module(__name__)
