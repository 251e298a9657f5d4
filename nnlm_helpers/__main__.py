"""`python -m nnlm_helpers` is the `nnlm` command."""

from .cli import main

raise SystemExit(main())
