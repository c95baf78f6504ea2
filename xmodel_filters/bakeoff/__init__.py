"""The promotion bakeoff: sealed probe sets, the fleet, its score and the audit report."""
