<question type="category"><category><text>$course$/{{ path|printable|cdata }}</text></category></question>
