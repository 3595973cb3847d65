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
chcp 65001 >nul
echo Unzip Folkwidgets first: right-click the zip and choose "Extract All".
echo Then double-click "{name}" in the new folder. It must stay beside the folder "program".
echo.
echo Décompressez d'abord Folkwidgets : faites un clic droit sur le zip et choisissez "Extraire tout".
echo Double-cliquez ensuite sur "{name}" dans le nouveau dossier. Il doit rester à côté du dossier "program".
echo.
pause
exit /b 1
