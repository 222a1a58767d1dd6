site_name: raphson
site_dir: build/manual
strict: true
theme: readthedocs
exclude_docs: "*.py"

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            docstring_style: numpy
            docstring_section_style: list
            filters: ["!^_"]
            inherited_members: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_source: false

nav:
  - index.md
  - Start here: [tutorial.md, coming-from.md, installing.md]
  - Survival models: [data.md, cox.md, parametric.md, flexible.md, frailty.md, additive.md, competing-risks.md]
  - glm.md
  - lasso.md
  - After a fit: [effects.md, inference.md, checks.md, curves.md, plots.md, validation.md, pipelines.md]
  - Recipes: [recipes/clinical-paper.md, recipes/inverse-probability-weights.md, recipes/case-cohort.md, recipes/time-dependent.md, recipes/recurrent-events.md, recipes/signature.md, recipes/churn.md, recipes/extrapolation.md, recipes/reliability.md, recipes/spectrum.md, recipes/dose-response.md, recipes/ode.md, recipes/global-fit.md]
  - large-data.md
  - Many fits: [screening.md, genome-scans.md, batches.md, many-curves.md]
  - Optimisation: [minimize.md, constraints.md, choosing-a-method.md, roots.md, native-objectives.md, scipy.md]
  - Curve fitting: [curve-fitting.md, least-squares.md, compiled-models.md, likelihoods.md, global-search.md]
  - API reference:
      - api/survival.md
      - api/survival-fits.md
      - api/glm.md
      - api/paths.md
      - api/effects.md
      - api/batches.md
      - api/optimisation.md
      - api/fitting.md
      - api/compiled.md
      - api/metrics.md
      - api/sklearn.md
      - api/common.md
  - Benchmarks:
      - benchmarks/README.md
      - benchmarks/cox.md
      - benchmarks/aft.md
      - benchmarks/families.md
      - benchmarks/glm.md
      - benchmarks/designs.md
      - benchmarks/path.md
      - benchmarks/competing.md
      - benchmarks/varying.md
      - benchmarks/effects.md
      - benchmarks/metrics.md
      - benchmarks/analysis.md
      - benchmarks/batch.md
      - benchmarks/scan.md
      - benchmarks/distributed_fits.md
      - benchmarks/frailty.md
      - benchmarks/calibration.md
      - benchmarks/minimize.md
      - benchmarks/constraints.md
      - benchmarks/fitting.md
      - benchmarks/experiments.md
      - benchmarks/compiled.md
      - benchmarks/certifier.md
  - The project: [architecture.md, development.md]
