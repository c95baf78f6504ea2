"""Blind judgments: checkpoints, critiques, a reviewer's seat, re-review and calibration."""
