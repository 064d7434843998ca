"""Removing heads and units from a trained encoder, and teaching what is left to do as the whole did."""
