# Publishes the app to GitHub Pages. It is untested. In the repository's settings, set the source of
# Pages to GitHub Actions, and then start this by hand.
name: pages

on: workflow_dispatch

permissions:
  contents: read
  id-token: write
  pages: write

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - run: make app
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/app
      - id: deployment
        uses: actions/deploy-pages@v4
