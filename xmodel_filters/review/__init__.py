"""A second opinion on a plan or requirements document, folded with the host's own."""
