@echo off
rem Runs AMD from the folder that this script lies in, and writes nothing there.
rem AMD_JAVA_OPTS adds options for the JVM. Status 1 means a detection, so every failure here is 2.
setlocal
set "AMD_HOME=%~dp0.."
set "AMD_JAVA=java"
if defined JAVA_HOME set "AMD_JAVA=%JAVA_HOME%\bin\java"

set "AMD_RUN=scan"
for %%c in (train evaluate export) do if "%~1"=="%%c" set "AMD_RUN=train"
if "%~1"=="serve" set "AMD_RUN=serve"
if not exist "%AMD_HOME%\lib\%AMD_RUN%\" goto missing

set AMD_OPTIONS="@%AMD_HOME%\lib\jvm.options" "-Damd.bundles=%AMD_HOME%\lib\%AMD_RUN%"
if "%AMD_RUN%"=="scan" set AMD_OPTIONS=%AMD_OPTIONS% "@%AMD_HOME%\lib\scan.options"
if exist "%AMD_HOME%\plugins\" set AMD_OPTIONS=%AMD_OPTIONS% "-Damd.plugins=%AMD_HOME%\plugins"

"%AMD_JAVA%" --dry-run %AMD_OPTIONS% %AMD_JAVA_OPTS% -jar "%AMD_HOME%\lib\launch.jar"
if errorlevel 1 goto unfit
"%AMD_JAVA%" %AMD_OPTIONS% %AMD_JAVA_OPTS% -jar "%AMD_HOME%\lib\launch.jar" %*
exit /b %errorlevel%

:missing
echo amd: %~1 needs the server or the training part: unpack its archive where you unpacked this one 1>&2
exit /b 2

:unfit
echo amd: Java cannot start, and it must be 17 or later 1>&2
exit /b 2
