# Build the site with `python run.py docs`.
site_name: overworld
site_dir: build/site
use_directory_urls: false
theme:
  name: readthedocs
  highlightjs: false  # It would be fetched from another site. Pygments colors the code instead.
hooks: [tools/site_hooks.py]
extra_css: [site.css]
markdown_extensions:
  - codehilite: { guess_lang: false }
plugins:
  - search: { min_search_length: 2 }
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - How-tos:
      - how-to/guard.md
      - how-to/monsters.md
      - how-to/trainer.md
      - how-to/companion.md
      - how-to/schedule.md
      - how-to/quest.md
      - how-to/ink.md
      - how-to/translation.md
      - how-to/horde.md
      - how-to/drawing.md
      - how-to/shipping.md
  - Concepts:
      - game-makers.md
      - levels.md
      - characters.md
      - behaviors.md
      - minds.md
      - stealth.md
      - player.md
      - walking.md
      - grid.md
      - paths.md
      - scripts.md
      - story.md
      - towns.md
      - objects.md
      - things.md
      - saves.md
      - tiled.md
      - ldtk.md
      - map-rules.md
      - playing.md
      - sweeps.md
  - Reference:
      - api.md
      - Keys, events and orders: reference.md
      - cli.md
      - checking.md
      - performance.md
      - architecture.md
  - For modders:
      - bug-fables.md
      - entity-data.md
      - coverage.md
      - bug-fables-rules.md
      - think-params.md
