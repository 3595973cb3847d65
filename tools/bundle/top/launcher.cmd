@echo off
rem No brackets around commands, and no delayed expansion: this folder's name may hold any character.
setlocal DisableDelayedExpansion
title Folkwidgets: {name}
if not exist "%~dp0program\python.exe" goto zipped
set JUPYTER_PREFER_ENV_PATH=1
"%~dp0program\python.exe" -I -m folkwidgets.app.double_click {purpose} %*
set status=%errorlevel%
if %status% equ 0 exit /b 0
echo.
pause
exit /b %status%

:zipped
rem Words with no accent, which read the same in every code page.
echo Unzip Folkwidgets first: right-click the zip and choose "Extract All".
echo Then double-click "{name}" in the new folder. It must stay beside the folder "program".
echo.
echo Il faut d'abord extraire Folkwidgets : faites un clic droit sur le zip et choisissez "Extraire tout".
echo Ouvrez ensuite "{name}" dans le nouveau dossier, qui doit aussi contenir le dossier "program".
echo.
pause
exit /b 1
