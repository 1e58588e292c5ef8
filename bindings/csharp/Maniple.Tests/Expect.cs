using System.Runtime.CompilerServices;

namespace Maniple.Tests;

internal static class Expect
{
    public static void Equal<T>(T expected, T actual, [CallerArgumentExpression(nameof(actual))] string what = "")
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
        {
            throw new InvalidOperationException($"{what} is {actual}, not {expected}");
        }
    }

    public static void True(bool claim, [CallerArgumentExpression(nameof(claim))] string what = "") =>
        Equal(true, claim, what);

    public static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static void Refused(Status status, string words, Action call)
    {
        ManipleException thrown = Throws<ManipleException>(call);
        Equal(status, thrown.Status);
        True(thrown.Message.Contains(words, StringComparison.Ordinal), $"\"{words}\" in \"{thrown.Message}\"");
    }
}
