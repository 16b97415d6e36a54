"""Each week's secret hazards, and scouting them."""
