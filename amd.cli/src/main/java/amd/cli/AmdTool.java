package amd.cli;

import amd.api.sample.Problem;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code amd} command, as a service that the launcher runs. */
@Component(property = "name=amd")
public final class AmdTool implements ToolProvider {
  /** Nothing was found, and everything was judged. */
  static final int CLEAN = 0;

  /** A verdict is review or block. Nothing else gives this status. */
  static final int DETECTION = 1;

  /** Something could not be judged or done. */
  static final int TROUBLE = 2;

  private final BundleContext context;

  @Activate
  public AmdTool(BundleContext context) {
    this.context = context;
  }

  @Command(
      name = "amd",
      description = "Detects Android malware, offline.",
      mixinStandardHelpOptions = true,
      scope = CommandLine.ScopeType.INHERIT,
      synopsisSubcommandLabel = "COMMAND")
  private static final class Root {}

  @Override
  public String name() {
    return "amd";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    try (Environment environment = new Environment(context, out, err)) {
      CommandLine amd = new CommandLine(new Root());
      amd.getCommandSpec().version("amd " + environment.version());
      StagesCommand stages = new StagesCommand(environment);
      List.of(
              new ScanCommand(environment),
              new FeaturesCommand(environment),
              new WatchCommand(environment),
              new DriftCommand(environment),
              new QuarantineCommand(environment),
              new ServeCommand(environment),
              new CommandLine(stages).addSubcommand(new CheckCommand(environment, stages)),
              new TrainCommand(environment),
              new EvaluateCommand(environment),
              new ExportCommand(environment))
          .forEach(amd::addSubcommand);
      amd.addSubcommand(new CommandLine.HelpCommand());
      amd.addSubcommand("completion", new AutoComplete.GenerateCompletion());
      int status =
          amd.setOut(out)
              .registerConverter(Path.class, AmdTool::path)
              .setErr(err)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setExpandAtFiles(false) // A file may well be named @something.
              .setParameterExceptionHandler(
                  (wrong, ignored) ->
                      environment.fail(
                          wrong.getMessage()
                              + "; see '"
                              + wrong.getCommandLine().getCommandSpec().qualifiedName()
                              + " --help'"))
              .setExecutionExceptionHandler(
                  (failure, command, parsed) -> environment.fail(describe(failure)))
              .setExitCodeExceptionMapper(failure -> TROUBLE)
              .execute(args);
      return out.checkError() ? environment.fail("cannot write to standard output") : status;
    }
  }

  /** An unset shell variable must not stand for the current folder. */
  private static Path path(String argument) {
    if (argument.isEmpty()) {
      throw new CommandLine.TypeConversionException("the path is empty");
    }
    return Path.of(argument);
  }

  private static String describe(Exception failure) {
    if (failure instanceof FileSystemException file && file.getReason() == null) {
      return file.getFile() + ": " + Problem.of(file).message();
    }
    boolean meantForUser =
        failure instanceof IOException || failure instanceof IllegalArgumentException;
    return meantForUser ? String.valueOf(failure.getMessage()) : failure.toString();
  }
}
