import Commands
import Platform

Machine.exit(code: runCommandLine())
