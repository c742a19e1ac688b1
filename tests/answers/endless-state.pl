$|=1;sub c{splice@s,rand@s,1}
sub u{$p=$d=0;$p+=$_ for@p;$d+=$_ for@d}
sub n{join"+",map{$_>10?"A":$_>9?"T":$_}@_};
while(1){@s=(2..11,10,10,10)x20;@p=@d=();
$c=c;push@p,$c;u;$c=c;push@d,$c;u;$c=c;push@p,$c;u;say"you=@{[n@p]} ($p) vs dealer=@{[n@d]} ($d)";
while(u,$p<21){$h=$p<=($d>6?16:11+($d<4));print"@{[$h?'0':'1']}\n";defined($_=<STDIN>)||exit;chomp;last unless length;$c=c;push@p,$c;u;say"you=@{[n@p]} ($p) vs dealer=@{[n@d]} ($d)"}
u;$b=$p==21&&@p==2;
if($p<22&&!$b){while($d<17){$c=c;push@d,$c;u;say"you=@{[n@p]} ($p) vs dealer=@{[n@d]} ($d)"}}
$r=$p>21?-1:$b||$d>21?1:$p<=>$d;say"@{[$b?'Blackjack':$p>21?'Bust':('=','>','<')[$r]]}";say""}
