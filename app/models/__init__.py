"""What a campaign holds."""
