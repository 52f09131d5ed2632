level_dep = declare_dependency(include_directories: [tools_include, public_include])
