# The C# binding, as a Unity package. It is installed as source, so building it needs nothing of .NET's.
dotnet_install_dir = get_option('datadir') / 'wits/dotnet'

dotnet_generated = []
foreach name : ['Callbacks.g.cs', 'Methods.g.cs', 'Native.g.cs', 'Structs.g.cs']
  dotnet_generated += custom_target(name, input: '../../api/generate.lua', output: name, depfile: name + '.d',
    command: [run_lua, '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
    install: true, install_dir: dotnet_install_dir / 'Runtime')
endforeach
alias_target('dotnet-binding', dotnet_generated)

install_subdir('Runtime', install_dir: dotnet_install_dir)
configure_file(input: 'package.json.in', output: 'package.json', configuration: {'VERSION': meson.project_version()},
  install_dir: dotnet_install_dir)
