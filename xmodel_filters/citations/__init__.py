"""Citations: tiers, the prompt, the grounding step, the comparison and the report."""
