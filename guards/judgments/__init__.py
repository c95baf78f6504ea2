"""The fail-closed rules for judgments: what may be asked, and what counts as an answer."""
