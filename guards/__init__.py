"""Every fail-closed rule, as pure functions: no I/O, no clock, no environment."""
