site_name: raphson
site_dir: build/manual
strict: true
theme: readthedocs
extra_css: [style.css]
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
            filters: ["!^_", "!^of$", "!^validate$"]  # the last two build and check results
            inherited_members: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_source: false

nav:
  - index.md
  - Start here: [installing.md, tutorial.md, coming-from.md, data.md]
  - Recipes:
      - recipes/from-a-csv-file.md
      - recipes/clinical-paper.md
      - recipes/time-dependent.md
      - recipes/recurrent-events.md
      - recipes/inverse-probability-weights.md
      - recipes/case-cohort.md
      - recipes/risk-model.md
      - recipes/signature.md
      - recipes/churn.md
      - recipes/extrapolation.md
      - recipes/reliability.md
      - recipes/kinetics.md
      - recipes/dose-response.md
      - recipes/spectrum.md
      - recipes/ode.md
      - recipes/global-fit.md
  - Survival analysis: [curves.md, cox.md, parametric.md, flexible.md, competing-risks.md, frailty.md, additive.md]
  - Other regressions: [glm.md, lasso.md]
  - After a fit: [effects.md, inference.md, checks.md, validation.md, plots.md, pipelines.md]
  - Many fits and large data: [screening.md, genome-scans.md, batches.md, large-data.md]
  - Curve fitting: [curve-fitting.md, many-curves.md, compiled-models.md, likelihoods.md, least-squares.md]
  - Optimisation: [minimize.md, choosing-a-method.md, constraints.md, global-search.md, roots.md, native-objectives.md, scipy.md]
  - Reference: [troubleshooting.md, numerics.md]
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
      - benchmarks/growth.md
      - benchmarks/frailty.md
      - benchmarks/calibration.md
      - benchmarks/minimize.md
      - benchmarks/constraints.md
      - benchmarks/fitting.md
      - benchmarks/experiments.md
      - benchmarks/compiled.md
      - benchmarks/certifier.md
  - The project: [architecture.md, development.md]
