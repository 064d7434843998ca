"""Training and export. Nothing at inference imports this package."""
