$|=1;sub c{splice@s,rand@s,1}
sub v{my($t,$a);$t+=$_,$a+=$_>10 for@_;$t-=10,$a-- while$t>21&&$a;$o=$a;$t}
sub u{$d=v@d;$p=v@p}
while(1){@s=(2..11,10,10,10)x20;@p=@d=();
$c=c;push@p,$c;u;$c=c;push@d,$c;u;$c=c;push@p,$c;u;say"You: @p Dealer: @d";
while(u,$p<21){$h=$p<=($o?17+($d>8):$d>6?16:11+($d<4));say$h?"Hit!":"Stay!";defined($_=<STDIN>)||exit;chomp;last unless /h/;$c=c;push@p,$c;u;say"You: @p Dealer: @d"}
u;$b=$p==21&&@p==2;
if($p<22&&!$b){while($d<18){$c=c;push@d,$c;u;say"You: @p Dealer: @d"}}
$r=$p>21?-1:$b||$d>21?1:$p<=>$d;say"21!"if$p==21;say+(Draw,Win,Lose)[$r];last}
