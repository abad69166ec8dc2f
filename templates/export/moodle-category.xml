<question type="category"><category><text>$course$/{{ path|printable }}</text></category></question>
