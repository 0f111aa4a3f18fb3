import asyncio

from niuniu.server.fair_queue import FairQueue, Full


def served(askers, most, most_each, giving_up=()):
    done = []

    async def ask(queue, who):
        try:
            async with queue.turn(who):
                done.append(who)
                await asyncio.sleep(0)
                await asyncio.sleep(0)
                done.append(".")
        except Full:
            refused.append(who)

    async def main():
        queue = FairQueue(most, most_each)
        tasks = [asyncio.create_task(ask(queue, who)) for who in askers]
        await asyncio.sleep(0)
        for at in giving_up:
            tasks[at].cancel()
        await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 5)

    refused = []
    asyncio.run(main())
    return "".join(done), "".join(refused)


def test_people_take_turns_one_at_a_time_however_much_each_asks():
    assert served("aaaabcb", 10, 10) == ("a.b.c.a.b.a.a.", "")


def test_whatever_is_past_either_bound_is_refused():
    assert served("aaabcd", 4, 2) == ("a.b.c.a.", "ad")


def test_someone_who_gives_up_in_or_before_their_turn_holds_up_nobody():
    assert served("abbc", 10, 10, giving_up=[0, 1]) == ("ac.b.", "")
