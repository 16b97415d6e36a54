; The Windows installer, for Inno Setup 6. Run `python run.py bundle` first.
#include "..\build\windows.iss"

[Setup]
AppName=Ashledger
AppVersion={#Version}
DefaultDirName={autopf}\Ashledger
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ChangesAssociations=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
UninstallDisplayIcon={app}\Ashledger.exe
OutputDir=..\dist
OutputBaseFilename=Ashledger-{#Version}-setup

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\Ashledger\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Ashledger"; Filename: "{app}\Ashledger.exe"

[Run]
Filename: "{app}\Ashledger.exe"; Description: "Start Ashledger"; Flags: postinstall nowait skipifsilent
