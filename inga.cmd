@echo off
rem Inga's command line on Windows. Builds it first when its sources have changed.
setlocal
set "INGA_ROOT=%~dp0"
set "INGA_JAR=%~dp0inga-cli\target\quick\inga-cli-all.jar"
if not defined INGA_JAVA if defined JAVA_HOME set "INGA_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined INGA_JAVA set "INGA_JAVA=java.exe"

if not exist "%INGA_JAR%" goto build
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:INGA_ROOT; $built = (Get-Item -LiteralPath $env:INGA_JAR).LastWriteTime; $sources = @(Get-Item pom.xml, */pom.xml) + @(Get-Item inga-*/src/main | Get-ChildItem -Recurse); exit @($sources | Where-Object LastWriteTime -gt $built).Count" <nul
if not errorlevel 1 goto run

:build
echo inga: building (once after each change to the sources) 1>&2
pushd "%INGA_ROOT%"
for /d %%M in (inga-*) do if exist "%%M\target\quick" rmdir /s /q "%%M\target\quick"
call mvnw.cmd --batch-mode --quiet -Dquick --projects inga-cli --also-make package <nul 1>&2
set "INGA_STATUS=%ERRORLEVEL%"
popd
if "%INGA_STATUS%"=="0" goto run
echo inga: error: the build failed. It needs JAVA_HOME to name a JDK 25 or later. 1>&2
exit /b 1

:run
"%INGA_JAVA%" --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:-UsePerfData %INGA_JAVA_OPTS% -cp "%INGA_JAR%" inga.cli.Main %*
exit /b %ERRORLEVEL%
