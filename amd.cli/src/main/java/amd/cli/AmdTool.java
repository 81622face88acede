package amd.cli;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Problem;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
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
      Map<String, Object> commands = commands(environment);
      // Reading a command's annotations takes several milliseconds, so only the one that runs is
      // read.
      if (args.length > 0 && commands.containsKey(args[0])) {
        commands.keySet().retainAll(Set.of(args[0]));
      } else {
        commands.put("help", new CommandLine.HelpCommand());
        commands.put("completion", new AutoComplete.GenerateCompletion());
      }
      commands.forEach(amd::addSubcommand);
      if (commands.get("stages") instanceof StagesCommand stages) {
        requireNonNull(amd.getSubcommands().get("stages"))
            .addSubcommand(new CheckCommand(environment, stages));
      }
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

  private static Map<String, Object> commands(Environment environment) {
    Map<String, Object> commands = new LinkedHashMap<>();
    commands.put("scan", new ScanCommand(environment));
    commands.put("features", new FeaturesCommand(environment));
    commands.put("watch", new WatchCommand(environment));
    commands.put("drift", new DriftCommand(environment));
    commands.put("quarantine", new QuarantineCommand(environment));
    commands.put("serve", new ServeCommand(environment));
    commands.put("stages", new StagesCommand(environment));
    commands.put("train", new TrainCommand(environment));
    commands.put("evaluate", new EvaluateCommand(environment));
    commands.put("export", new ExportCommand(environment));
    return commands;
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
