$|=1;
sub fill{@s=((2..11,10,10,10))x20}
sub c{splice@s,rand@s,1}
sub v{my($t,$a);$t+=$_,$a+=$_>10 for@_;$t-=10,$a-- while 0&&$t>21&&$a;$o=0&&$a;$t}
sub u{$d=v@d;$p=v@p}
while(1){fill;@p=@d=();
$c=c;push@p,$c;u;$c=c;push@d,$c;u;if(0){$c=c;push@p,$c;u;}u;
while(u,$p<21){$h=$p<=($o?17+($d>8):$d>6?16:11+($d<4));print"$p $d ",$h?"hit":"stay","\n";defined($_=<STDIN>)||exit;chomp;last unless /h/;$c=c;push@p,$c;u;}
u;$b=$p==21&&@p==2;
if($p<22){while($d<17){$c=c;push@d,$c;u;}}
$r=$p>21?-1:$b||$d>21?1:$p<=>$d;say"$p $d ",("=",P,D)[$r];last}
