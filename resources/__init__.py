"""Rule packs, icons and the manual."""
