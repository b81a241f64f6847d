"""What the service advises. Its readers are at a page, or have a request to change."""

from wordgrid.errors import Advice, Remedy

ADVICE: Advice = {
    Remedy.COLUMN: "Choose a column, or all of them",
    Remedy.FONT: "Save the sheet as SVG, which uses your own fonts",
}
