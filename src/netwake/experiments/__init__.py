"""The A/B readout. A metric's zeros are counted, never stored, so cost follows the other values."""
