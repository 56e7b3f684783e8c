# Downsampling, binning and colouring, for the viewer.
plot_EXPORTS := plot
HOT += plot/reduce plot/bins plot/marks
