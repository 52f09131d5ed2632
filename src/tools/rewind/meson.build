rewind_library = static_library('rewind', files('rewind.c', 'snapshot.c'), dependencies: playground_dep)
rewind_dep = declare_dependency(link_with: rewind_library, dependencies: playground_dep)
