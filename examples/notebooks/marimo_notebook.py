import marimo

app = marimo.App(width="medium")


@app.cell
def _():
    import marimo as mo
    from npy_wasm import View

    View(mo.notebook_dir() / "../gallery.npz")


if __name__ == "__main__":
    app.run()
