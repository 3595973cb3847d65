site_name: Folkwidgets
strict: true
use_directory_urls: false

theme:
  name: material
  font: false  # A web font would come from another host.
  palette: {primary: brown, accent: deep orange}
  icon: {logo: material/dice-5}
  features: [navigation.tabs, navigation.footer, content.code.copy, search.highlight]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Play:
      - play/playing.md
      - play/nyout.md
      - play/chouette.md
      - play/osselets.md
      - play/tables.md
      - play/saves.md
      - play/coach.md
      - play/sound.md
      - play/puzzles.md
      - play/progress.md
  - Teach:
      - teach/starting.md
      - teach/lessons.md
      - teach/own-lessons.md
      - teach/rooms.md
      - teach/homework.md
      - teach/scorm.md
      - teach/handing-in.md
      - teach/marking.md
      - teach/printing.md
      - teach/throws.md
  - Write a notebook:
      - api.md
      - notebooks/odds.md
      - notebooks/players.md
      - notebooks/contest.md
      - notebooks/best-play.md
      - notebooks/nyout-best-play.md
      - notebooks/solving.md
      - notebooks/own-lesson.md
      - notebooks/formulas.md
      - notebooks/own-game.md
      - notebooks/data.md
      - notebooks/layout.md
      - notebooks/elsewhere.md
  - Publish a site:
      - site/publishing.md
      - site/offline.md
  - Run a server:
      - server/running.md
      - server/network.md
      - server/jupyterhub.md
      - server/binder.md
      - upgrading.md
  - Contribute:
      - contribute/architecture.md
      - contribute/add-a-game.md
      - contribute/add-a-lesson.md
      - contribute/languages.md
      - contribute/pages.md
      - contribute/checks.md
      - contribute/platforms.md
      - contribute/bundle.md
      - contribute/browser.md
      - contribute/formats.md
      - contribute/figures.md
      - contribute/site-figures.md
