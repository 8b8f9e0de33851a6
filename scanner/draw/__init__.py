"""Drawing: a finding, hint or check becomes shapes on its lattice, painted on a picture or added to a PDF."""
