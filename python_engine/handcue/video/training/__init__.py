"""The networks of "Gated Temporal Shifts with Depth-Efficient Channel Attention", and training."""
