title: Judging Classifiers
author: The authors of Judging Classifiers
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", "_build", "build", "my-notebooks", "helpers", "tests", "tools", "*.ipynb"]

execute:
  execute_notebooks: "off" # the tests vouch for the stored outputs

parse:
  myst_enable_extensions: [deflist, dollarmath, substitution]

html:
  home_page_in_navbar: true
  extra_footer: Text under CC BY 4.0, code under the MIT licence. The data keeps its own terms.

# The Colab and Binder buttons follow from the environment variable BOOK_REPOSITORY.
launch_buttons:
  binderhub_url: ""

sphinx:
  recursive_update: true
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, tools.extension]
  config:
    autodoc_member_order: bysource
    autodoc_typehints: none
    html_context: {default_mode: auto}
    html_css_files: [book.css]
    html_math_renderer: mathml
    html_show_search_summary: false # summaries are fetched, which file:// forbids
    html_static_path: [book/_static]
    html_theme_options: {navbar_persistent: []} # the sidebar has the search box
    html_title: Judging Classifiers
    language: en
    myst_heading_anchors: 3
    nb_code_prompt_hide: Hide the code
    nb_code_prompt_show: Show the code
    toc_object_entries: false
