playground_library = static_library('playground', files('spelling.c'),
  dependencies: [level_dep, wits_static_dep])
playground_dep = declare_dependency(link_with: playground_library, dependencies: [level_dep, wits_static_dep])
