# Publishes the games and lessons on GitHub Pages, with the manual under manual/.
# In the repository's settings, set Pages > Source to "GitHub Actions" first.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install -c pins.txt ".[docs,site]"
      # No --keys: what is published here, every pupil can read.
      - run: folkwidgets site "$RUNNER_TEMP/public"
      # After the site, so that visitors' devices do not keep the manual too.
      - run: mkdocs build --strict --site-dir "$RUNNER_TEMP/public/manual"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/public

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.published.outputs.page_url }}
    steps:
      - id: published
        uses: actions/deploy-pages@v4
