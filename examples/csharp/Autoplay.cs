// The autoplay protocol for .NET 6 and later. Copy this file into the project.
#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using System.Text.Json;

public static class Autoplay
{
    /// <param name="DataDir">The copy of the data folder that has this match's values.</param>
    /// <param name="Json">The whole request, for options, knobs and banned.</param>
    public record Request(long Seed, int TurnLimit, string[] Players, string? DataDir, JsonElement Json);

    // Not Console.Out, whose encoding on Windows is the console's code page.
    static readonly StreamWriter Output = new(Console.OpenStandardOutput(), new UTF8Encoding(false));

    /// <summary>One request for each line of stdin. Answer each with End or Capped.</summary>
    public static IEnumerable<Request> Requests()
    {
        using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        while (input.ReadLine() is string line)
        {
            var json = JsonSerializer.Deserialize<JsonElement>(line);
            yield return new Request(
                json.GetProperty("seed").GetInt64(),
                json.GetProperty("turn_limit").GetInt32(),
                json.GetProperty("players").Deserialize<string[]>()!,
                json.TryGetProperty("data_dir", out var folder) ? folder.GetString() : null,
                json);
        }
    }

    /// <summary>Records the end of a turn, with an object for each seat, such as new { gold = 3 }.</summary>
    public static void Turn(int turn, params object?[] players) => Send(new { type = "turn", turn, players });

    public static void Event(int turn, int seat, string kind, string name) =>
        Send(new { type = "event", turn, seat, kind, name });

    /// <summary>No winners is a draw.</summary>
    public static void End(string reason, params int[] winners) => Send(new { type = "end", winners, reason });

    /// <summary>Still undecided after the turn limit.</summary>
    public static void Capped() => Send(new { type = "end", capped = true });

    static void Send(object message)
    {
        Output.WriteLine(JsonSerializer.Serialize(message));
        Output.Flush();
    }
}
