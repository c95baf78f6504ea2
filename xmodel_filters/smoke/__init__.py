"""The live check of one model on one grounded route."""
