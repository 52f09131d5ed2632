# shellcheck shell=bash disable=SC2154 # tap.sh sets scratch
# Keeps the .NET SDK from sending telemetry, looking for updates, needing ICU, or writing outside the scratch folder.

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_HOME=$scratch DOTNET_EnableDiagnostics=0 \
    DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true \
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_TieredPGO=0 LC_ALL=C.UTF-8
